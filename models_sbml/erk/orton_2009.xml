<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="orton_2009" id="orton_2009" name="Orton et al. 2009, as in the ERK multimodel study" timeUnits="time_unit">
    <listOfUnitDefinitions>
      <unitDefinition id="time_unit">
        <listOfUnits>
          <unit kind="second" exponent="1" scale="1" multiplier="6"/>
        </listOfUnits>
      </unitDefinition>
    </listOfUnitDefinitions>
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="EGF" compartment="default_compartment" initialConcentration="9954597420" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="freeEGFRReceptor" compartment="default_compartment" initialConcentration="80000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="boundEGFRReceptor" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="degradedEGFRReceptor" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SosInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SosActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RasInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RasActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf1Inactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf1Active" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C3GInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="C3GActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rap1Inactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rap1Active" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="bRafInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="bRafActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MekInactive" compartment="default_compartment" initialConcentration="600000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MekActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ErkInactive" compartment="default_compartment" initialConcentration="600000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ErkActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="P90RskInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="P90RskActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PI3KInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PI3KActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="AktInactive" compartment="default_compartment" initialConcentration="120000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="AktActive" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="k1_EGF_Binding_Unbinding" value="2.18503e-05" constant="true"/>
      <parameter id="k2_EGF_Binding_Unbinding" value="0.0121008" constant="true"/>
      <parameter id="J_reaction_28" value="100" constant="true"/>
      <parameter id="k1_EGFReceptor_Degradation" value="0.2" constant="true"/>
      <parameter id="k1_EGFReceptor_Degradation_Free" value="0.00125" constant="true"/>
      <parameter id="Kcat_Sos_Activation" value="694.731" constant="true"/>
      <parameter id="km_Sos_Activation" value="6086070" constant="true"/>
      <parameter id="k1_Sos_Deactivation" value="2.5" constant="true"/>
      <parameter id="Kcat_Ras_Activation" value="32.344" constant="true"/>
      <parameter id="km_Ras_Activation" value="35954.3" constant="true"/>
      <parameter id="Kcat_Ras_Deactivation" value="1509.36" constant="true"/>
      <parameter id="RasGapActive" value="120000" constant="true"/>
      <parameter id="km_Ras_Deactivation" value="1432410" constant="true"/>
      <parameter id="Kcat_Raf1_Activation" value="0.884096" constant="true"/>
      <parameter id="km_Raf1_Activation" value="62464.6" constant="true"/>
      <parameter id="Kcat_Raf1_Deactivation" value="0.126329" constant="true"/>
      <parameter id="Raf1PPtase" value="120000" constant="true"/>
      <parameter id="km_Raf1_Deactivation" value="1061.71" constant="true"/>
      <parameter id="kcat_C3G_Activation" value="694.731" constant="true"/>
      <parameter id="km_C3G_Activation" value="6086070" constant="true"/>
      <parameter id="k1_C3G_Deactivation" value="2.5" constant="true"/>
      <parameter id="kcat_Rap1_Activation" value="32.344" constant="true"/>
      <parameter id="km_Rap1_Activation" value="35954.3" constant="true"/>
      <parameter id="Rap1Gap" value="120000" constant="true"/>
      <parameter id="kcat_Rap1_Deactivation" value="1509.36" constant="true"/>
      <parameter id="km_Rap1_Deactivation" value="1432410" constant="true"/>
      <parameter id="kcat_bRaf_Activation" value="0.884096" constant="true"/>
      <parameter id="km_bRaf_Activation" value="62464.6" constant="true"/>
      <parameter id="kcat_bRaf_Deactivation" value="0.126329" constant="true"/>
      <parameter id="km_bRaf_Deactivation" value="1061.71" constant="true"/>
      <parameter id="kcat_bRaf_Activation_Ras" value="0.884096" constant="true"/>
      <parameter id="km_bRaf_Activation_Ras" value="62464.6" constant="true"/>
      <parameter id="Kcat_Mek_Activation" value="185.759" constant="true"/>
      <parameter id="km_Mek_Activation" value="4768350" constant="true"/>
      <parameter id="kcat_Mek_Activation_bRaf" value="185.759" constant="true"/>
      <parameter id="km_Mek_Activation_bRaf" value="4768350" constant="true"/>
      <parameter id="Kcat_Mek_Deactivation" value="2.83243" constant="true"/>
      <parameter id="PP2AActive" value="120000" constant="true"/>
      <parameter id="km_Mek_Deactivation" value="518753" constant="true"/>
      <parameter id="Kcat_Erk_Activation" value="9.85367" constant="true"/>
      <parameter id="km_Erk_Activation" value="1007340" constant="true"/>
      <parameter id="Kcat_Erk_Deactivation" value="8.8912" constant="true"/>
      <parameter id="km_Erk_Deactivation" value="3496490" constant="true"/>
      <parameter id="Kcat_P90Rsk_Activation" value="0.0213697" constant="true"/>
      <parameter id="km_P90Rsk_Activation" value="763523" constant="true"/>
      <parameter id="k1_P90Rsk_Deactivation" value="0.005" constant="true"/>
      <parameter id="Kcat_Sos_Feedback_Deactivation" value="1611.97" constant="true"/>
      <parameter id="km_Sos_Feedback_Deactivation" value="896896" constant="true"/>
      <parameter id="Kcat_PI3K_Activation_EGFR" value="10.6737" constant="true"/>
      <parameter id="km_PI3K_Activation_EGFR" value="184912" constant="true"/>
      <parameter id="Kcat_PI3K_Activation_Ras" value="0.0771067" constant="true"/>
      <parameter id="km_PI3K_Activation_Ras" value="272056" constant="true"/>
      <parameter id="k1_PI3K_Deactivation" value="0.005" constant="true"/>
      <parameter id="Kcat_Akt_Activation" value="0.0566279" constant="true"/>
      <parameter id="km_Akt_Activation" value="653951" constant="true"/>
      <parameter id="k1_Akt_Deactivation" value="0.005" constant="true"/>
      <parameter id="Kcat_Raf1_Deactivation_Akt" value="15.1212" constant="true"/>
      <parameter id="km_Raf1_Deactivation_Akt" value="119355" constant="true"/>
    </listOfParameters>
    <listOfReactions>
      <reaction id="EGF_Binding_Unbinding" reversible="true">
        <listOfReactants>
          <speciesReference species="freeEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="boundEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k1_EGF_Binding_Unbinding </ci>
                <ci> EGF </ci>
                <ci> freeEGFRReceptor </ci>
              </apply>
              <apply>
                <times/>
                <ci> k2_EGF_Binding_Unbinding </ci>
                <ci> boundEGFRReceptor </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="EGFReceptor_Production" reversible="false">
        <listOfProducts>
          <speciesReference species="freeEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <ci> J_reaction_28 </ci>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="EGFReceptor_Degradation" reversible="false">
        <listOfReactants>
          <speciesReference species="boundEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="degradedEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_EGFReceptor_Degradation </ci>
              <ci> boundEGFRReceptor </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="EGFReceptor_Degradation_Free" reversible="false">
        <listOfReactants>
          <speciesReference species="freeEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="degradedEGFRReceptor" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_EGFReceptor_Degradation_Free </ci>
              <ci> freeEGFRReceptor </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Sos_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="SosInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SosActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="boundEGFRReceptor"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Sos_Activation </ci>
                <ci> SosInactive </ci>
                <ci> boundEGFRReceptor </ci>
              </apply>
              <apply>
                <plus/>
                <ci> SosInactive </ci>
                <ci> km_Sos_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Sos_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="SosActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SosInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_Sos_Deactivation </ci>
              <ci> SosActive </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Ras_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="RasInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SosActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Ras_Activation </ci>
                <ci> RasInactive </ci>
                <ci> SosActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> RasInactive </ci>
                <ci> km_Ras_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Ras_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="RasActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Ras_Deactivation </ci>
                <ci> RasGapActive </ci>
                <ci> RasActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> RasActive </ci>
                <ci> km_Ras_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Raf1_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf1Inactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf1Active" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RasActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Raf1_Activation </ci>
                <ci> Raf1Inactive </ci>
                <ci> RasActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> Raf1Inactive </ci>
                <ci> km_Raf1_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Raf1_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf1Active" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf1Inactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Raf1_Deactivation </ci>
                <ci> Raf1PPtase </ci>
                <ci> Raf1Active </ci>
              </apply>
              <apply>
                <plus/>
                <ci> Raf1Active </ci>
                <ci> km_Raf1_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="C3G_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="C3GInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C3GActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="boundEGFRReceptor"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kcat_C3G_Activation </ci>
                <ci> C3GInactive </ci>
                <ci> boundEGFRReceptor </ci>
              </apply>
              <apply>
                <plus/>
                <ci> C3GInactive </ci>
                <ci> km_C3G_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="C3G_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="C3GActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="C3GInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_C3G_Deactivation </ci>
              <ci> C3GActive </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Rap1_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="Rap1Inactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rap1Active" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="C3GActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kcat_Rap1_Activation </ci>
                <ci> C3GActive </ci>
                <ci> Rap1Inactive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> Rap1Inactive </ci>
                <ci> km_Rap1_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Rap1_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="Rap1Active" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rap1Inactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Rap1Gap </ci>
                <ci> kcat_Rap1_Deactivation </ci>
                <ci> Rap1Active </ci>
              </apply>
              <apply>
                <plus/>
                <ci> Rap1Active </ci>
                <ci> km_Rap1_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="bRaf_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="bRafInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="bRafActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Rap1Active"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kcat_bRaf_Activation </ci>
                <ci> Rap1Active </ci>
                <ci> bRafInactive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> bRafInactive </ci>
                <ci> km_bRaf_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="bRaf_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="bRafActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="bRafInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Raf1PPtase </ci>
                <ci> kcat_bRaf_Deactivation </ci>
                <ci> bRafActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> bRafActive </ci>
                <ci> km_bRaf_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="bRaf_Activation_Ras" reversible="false">
        <listOfReactants>
          <speciesReference species="bRafInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="bRafActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RasActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kcat_bRaf_Activation_Ras </ci>
                <ci> RasActive </ci>
                <ci> bRafInactive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> bRafInactive </ci>
                <ci> km_bRaf_Activation_Ras </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Mek_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="MekInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MekActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Raf1Active"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Mek_Activation </ci>
                <ci> MekInactive </ci>
                <ci> Raf1Active </ci>
              </apply>
              <apply>
                <plus/>
                <ci> MekInactive </ci>
                <ci> km_Mek_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Mek_Activation_bRaf" reversible="false">
        <listOfReactants>
          <speciesReference species="MekInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MekActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="bRafActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> kcat_Mek_Activation_bRaf </ci>
                <ci> MekInactive </ci>
                <ci> bRafActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> MekInactive </ci>
                <ci> km_Mek_Activation_bRaf </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Mek_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="MekActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MekInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Mek_Deactivation </ci>
                <ci> PP2AActive </ci>
                <ci> MekActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> MekActive </ci>
                <ci> km_Mek_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Erk_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="ErkInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ErkActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="MekActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Erk_Activation </ci>
                <ci> ErkInactive </ci>
                <ci> MekActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> ErkInactive </ci>
                <ci> km_Erk_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Erk_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="ErkActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ErkInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Erk_Deactivation </ci>
                <ci> PP2AActive </ci>
                <ci> ErkActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> ErkActive </ci>
                <ci> km_Erk_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="P90Rsk_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="P90RskInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="P90RskActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ErkActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_P90Rsk_Activation </ci>
                <ci> ErkActive </ci>
                <ci> P90RskInactive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> P90RskInactive </ci>
                <ci> km_P90Rsk_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="P90Rsk_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="P90RskActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="P90RskInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_P90Rsk_Deactivation </ci>
              <ci> P90RskActive </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Sos_Feedback_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="SosActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SosInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="P90RskActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Sos_Feedback_Deactivation </ci>
                <ci> P90RskActive </ci>
                <ci> SosActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> SosActive </ci>
                <ci> km_Sos_Feedback_Deactivation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="PI3K_Activation_EGFR" reversible="false">
        <listOfReactants>
          <speciesReference species="PI3KInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PI3KActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="boundEGFRReceptor"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_PI3K_Activation_EGFR </ci>
                <ci> PI3KInactive </ci>
                <ci> boundEGFRReceptor </ci>
              </apply>
              <apply>
                <plus/>
                <ci> PI3KInactive </ci>
                <ci> km_PI3K_Activation_EGFR </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="PI3K_Activation_Ras" reversible="false">
        <listOfReactants>
          <speciesReference species="PI3KInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PI3KActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RasActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_PI3K_Activation_Ras </ci>
                <ci> PI3KInactive </ci>
                <ci> RasActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> PI3KInactive </ci>
                <ci> km_PI3K_Activation_Ras </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="PI3K_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="PI3KActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PI3KInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_PI3K_Deactivation </ci>
              <ci> PI3KActive </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Akt_Activation" reversible="false">
        <listOfReactants>
          <speciesReference species="AktInactive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="AktActive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="PI3KActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Akt_Activation </ci>
                <ci> AktInactive </ci>
                <ci> PI3KActive </ci>
              </apply>
              <apply>
                <plus/>
                <ci> AktInactive </ci>
                <ci> km_Akt_Activation </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Akt_Deactivation" reversible="false">
        <listOfReactants>
          <speciesReference species="AktActive" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="AktInactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1_Akt_Deactivation </ci>
              <ci> AktActive </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="Raf1_Deactivation_Akt" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf1Active" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf1Inactive" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="AktActive"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> Kcat_Raf1_Deactivation_Akt </ci>
                <ci> AktActive </ci>
                <ci> Raf1Active </ci>
              </apply>
              <apply>
                <plus/>
                <ci> Raf1Active </ci>
                <ci> km_Raf1_Deactivation_Akt </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
