<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="birtwistle_2007" id="birtwistle_2007" name="Birtwistle et al. 2007, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="E" compartment="default_compartment" initialConcentration="16530" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="E1" compartment="default_compartment" initialConcentration="274" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E_E1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="H_E3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="H" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E4" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="H_E4" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E1_PT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E_E1_PT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E4_PT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="H_E4_PT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E2" compartment="default_compartment" initialConcentration="158" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="G" compartment="default_compartment" initialConcentration="82.4" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigG" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="A_SigG_O" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigG_A" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigG_O" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="S" compartment="default_compartment" initialConcentration="11.5" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigS" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigSP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigSP_G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="I" compartment="default_compartment" initialConcentration="46.4" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigI" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="R" compartment="default_compartment" initialConcentration="93.6" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigR" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigRP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="T" compartment="default_compartment" initialConcentration="500" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E11T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E12T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E13T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E14T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E23T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E24T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E34T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E44T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigAP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="O" compartment="default_compartment" initialConcentration="82.3" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigO" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="A" compartment="default_compartment" initialConcentration="43.1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigAP_I" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigAP_R" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigAP_S" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigAP_T" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="P3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="P3_A" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigA_G" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="SigA_G_O" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="P2" compartment="default_compartment" initialConcentration="197" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="fint" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Akt" compartment="default_compartment" initialConcentration="444" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Aktstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RsD" compartment="default_compartment" initialConcentration="95.7" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RsT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf" compartment="default_compartment" initialConcentration="743" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rafstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK" compartment="default_compartment" initialConcentration="772" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK" compartment="default_compartment" initialConcentration="750" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK_MEKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pERK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pERK_MEKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKstar" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKpase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERKstar_ERKpase" compartment="default_compartment" initialConcentration="35" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pERK_ERKpase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="OP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="AP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E2_PT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="kon1" value="0.00010086" constant="true"/>
      <parameter id="EGF_off" value="0.0175" constant="true"/>
      <parameter id="VeVc" value="33.3" constant="true"/>
      <parameter id="kon2" value="0.0059" constant="true"/>
      <parameter id="HRGoff_3" value="0.0009" constant="true"/>
      <parameter id="kon3" value="0.0334" constant="true"/>
      <parameter id="HRGoff_4" value="0.0973" constant="true"/>
      <parameter id="kon86" value="0.0038" constant="true"/>
      <parameter id="kon87" value="0.0008" constant="true"/>
      <parameter id="kon4" value="0.5005" constant="true"/>
      <parameter id="koff4" value="0.1717" constant="true"/>
      <parameter id="kon5" value="2.5427" constant="true"/>
      <parameter id="koff5" value="4.3985" constant="true"/>
      <parameter id="kon61" value="0.8048" constant="true"/>
      <parameter id="koff61" value="5.229" constant="true"/>
      <parameter id="kon62" value="1.782" constant="true"/>
      <parameter id="koff62" value="5.5142" constant="true"/>
      <parameter id="kon6" value="0.2283" constant="true"/>
      <parameter id="koff6" value="2.6619" constant="true"/>
      <parameter id="kon8" value="1.0259" constant="true"/>
      <parameter id="koff8" value="9.1034" constant="true"/>
      <parameter id="kon7" value="1.0606" constant="true"/>
      <parameter id="koff7" value="8.0557" constant="true"/>
      <parameter id="kon9" value="2.2868" constant="true"/>
      <parameter id="koff9" value="5.5425" constant="true"/>
      <parameter id="kf10" value="0.6496" constant="true"/>
      <parameter id="kPTP10" value="29.8531" constant="true"/>
      <parameter id="VmaxPY" value="223.8776" constant="true"/>
      <parameter id="KmPY" value="486.1398" constant="true"/>
      <parameter id="kf11" value="0.3721" constant="true"/>
      <parameter id="kPTP11" value="78.204" constant="true"/>
      <parameter id="kf63" value="0.9297" constant="true"/>
      <parameter id="kPTP63" value="7.4766" constant="true"/>
      <parameter id="kf64" value="1.2083" constant="true"/>
      <parameter id="kPTP64" value="48.6335" constant="true"/>
      <parameter id="kf12" value="1.8012" constant="true"/>
      <parameter id="kPTP12" value="11.4211" constant="true"/>
      <parameter id="kf14" value="6.1726" constant="true"/>
      <parameter id="kPTP14" value="57.7506" constant="true"/>
      <parameter id="kf13" value="0.8875" constant="true"/>
      <parameter id="kPTP13" value="55.2104" constant="true"/>
      <parameter id="kf15" value="1.3565" constant="true"/>
      <parameter id="kPTP15" value="60.2628" constant="true"/>
      <parameter id="kon16" value="0.0097" constant="true"/>
      <parameter id="koff16" value="0.5737" constant="true"/>
      <parameter id="eps" value="1e-16" constant="true"/>
      <parameter id="kon19" value="0.0896" constant="true"/>
      <parameter id="koff19" value="2.3361" constant="true"/>
      <parameter id="kon65" value="0.0123" constant="true"/>
      <parameter id="koff65" value="0.1185" constant="true"/>
      <parameter id="kon69" value="0.0084" constant="true"/>
      <parameter id="koff69" value="3.97" constant="true"/>
      <parameter id="kon22" value="0.0007" constant="true"/>
      <parameter id="koff22" value="3.6962" constant="true"/>
      <parameter id="kon30" value="0.002" constant="true"/>
      <parameter id="koff30" value="4.9936" constant="true"/>
      <parameter id="kon26" value="0.0355" constant="true"/>
      <parameter id="koff26" value="0.0103" constant="true"/>
      <parameter id="kon34" value="0.0001" constant="true"/>
      <parameter id="koff34" value="3.2036" constant="true"/>
      <parameter id="kon17" value="0.0049" constant="true"/>
      <parameter id="koff17" value="4.6874" constant="true"/>
      <parameter id="kon20" value="0.0478" constant="true"/>
      <parameter id="koff20" value="0.6761" constant="true"/>
      <parameter id="kon66" value="0.00019264" constant="true"/>
      <parameter id="koff66" value="2.2988" constant="true"/>
      <parameter id="kon70" value="0.0116" constant="true"/>
      <parameter id="koff70" value="2.6069" constant="true"/>
      <parameter id="kon23" value="0.0138" constant="true"/>
      <parameter id="koff23" value="2.3619" constant="true"/>
      <parameter id="kon31" value="0.0032" constant="true"/>
      <parameter id="koff31" value="1.2204" constant="true"/>
      <parameter id="kon27" value="0.0201" constant="true"/>
      <parameter id="koff27" value="1.8922" constant="true"/>
      <parameter id="kon35" value="0.0602" constant="true"/>
      <parameter id="koff35" value="1.8696" constant="true"/>
      <parameter id="kon67" value="6.6667e-05" constant="true"/>
      <parameter id="koff67" value="1.6142" constant="true"/>
      <parameter id="kon71" value="0.0078" constant="true"/>
      <parameter id="koff71" value="2.2988" constant="true"/>
      <parameter id="kon24" value="0.005" constant="true"/>
      <parameter id="koff24" value="4.4226" constant="true"/>
      <parameter id="kon32" value="0.0009" constant="true"/>
      <parameter id="koff32" value="3.8752" constant="true"/>
      <parameter id="kon28" value="0.0074" constant="true"/>
      <parameter id="koff28" value="4.6432" constant="true"/>
      <parameter id="kon36" value="0.0043" constant="true"/>
      <parameter id="koff36" value="1.2567" constant="true"/>
      <parameter id="kon18" value="0.0117" constant="true"/>
      <parameter id="koff18" value="2.2768" constant="true"/>
      <parameter id="kon21" value="0.0114" constant="true"/>
      <parameter id="koff21" value="4.7291" constant="true"/>
      <parameter id="kon68" value="0.0045" constant="true"/>
      <parameter id="koff68" value="2.8871" constant="true"/>
      <parameter id="kon72" value="0.0355" constant="true"/>
      <parameter id="koff72" value="0.907" constant="true"/>
      <parameter id="kon25" value="0.0995" constant="true"/>
      <parameter id="koff25" value="2.225" constant="true"/>
      <parameter id="kon33" value="0.0335" constant="true"/>
      <parameter id="koff33" value="1.2817" constant="true"/>
      <parameter id="kon29" value="0.0346" constant="true"/>
      <parameter id="koff29" value="2.0148" constant="true"/>
      <parameter id="kon37" value="0.0791" constant="true"/>
      <parameter id="koff37" value="0.4059" constant="true"/>
      <parameter id="kon73" value="0.0116" constant="true"/>
      <parameter id="koff73" value="3.0048" constant="true"/>
      <parameter id="kon74" value="0.0133" constant="true"/>
      <parameter id="koff74" value="1.2496" constant="true"/>
      <parameter id="kon79" value="0.0078" constant="true"/>
      <parameter id="koff79" value="1.1852" constant="true"/>
      <parameter id="kon80" value="0.0002" constant="true"/>
      <parameter id="koff80" value="2.9373" constant="true"/>
      <parameter id="kon75" value="0.0137" constant="true"/>
      <parameter id="koff75" value="1.4323" constant="true"/>
      <parameter id="kon77" value="0.0101" constant="true"/>
      <parameter id="koff77" value="1.2237" constant="true"/>
      <parameter id="kon76" value="0.0053" constant="true"/>
      <parameter id="koff76" value="2.1542" constant="true"/>
      <parameter id="kon78" value="0.0076" constant="true"/>
      <parameter id="koff78" value="0.2007" constant="true"/>
      <parameter id="kf38" value="279.9929" constant="true"/>
      <parameter id="kPTP38" value="83.4465" constant="true"/>
      <parameter id="kf39" value="385.7428" constant="true"/>
      <parameter id="kPTP39" value="79.6132" constant="true"/>
      <parameter id="kf50" value="389.1061" constant="true"/>
      <parameter id="kPTP50" value="96.5716" constant="true"/>
      <parameter id="kon42" value="0.0023" constant="true"/>
      <parameter id="koff42" value="3.5195" constant="true"/>
      <parameter id="kon40" value="0.0191" constant="true"/>
      <parameter id="koff40" value="3.1051" constant="true"/>
      <parameter id="kon41" value="0.0051" constant="true"/>
      <parameter id="koff41" value="7.0487" constant="true"/>
      <parameter id="kon59" value="0.0077" constant="true"/>
      <parameter id="koff59" value="9.172" constant="true"/>
      <parameter id="kon60" value="0.00011994" constant="true"/>
      <parameter id="koff60" value="4.9981" constant="true"/>
      <parameter id="kon46" value="0.0148" constant="true"/>
      <parameter id="koff46" value="0.5194" constant="true"/>
      <parameter id="kon57" value="0.0039" constant="true"/>
      <parameter id="koff57" value="0.4526" constant="true"/>
      <parameter id="kon58" value="0.0215" constant="true"/>
      <parameter id="koff58" value="6.3059" constant="true"/>
      <parameter id="kon43" value="0.0127" constant="true"/>
      <parameter id="koff43" value="0.5441" constant="true"/>
      <parameter id="kon44" value="0.0122" constant="true"/>
      <parameter id="koff44" value="0.4265" constant="true"/>
      <parameter id="kon45" value="0.0028" constant="true"/>
      <parameter id="koff45" value="3.9967" constant="true"/>
      <parameter id="kon88" value="0.0108" constant="true"/>
      <parameter id="koff88" value="3.9255" constant="true"/>
      <parameter id="kf48" value="16.833" constant="true"/>
      <parameter id="Kmf48" value="715.5688" constant="true"/>
      <parameter id="PTEN" value="693.5786" constant="true"/>
      <parameter id="Kmr48" value="324.9294" constant="true"/>
      <parameter id="kf47" value="24.6048" constant="true"/>
      <parameter id="Kmf47" value="698.6022" constant="true"/>
      <parameter id="Vmaxr47" value="590.5058" constant="true"/>
      <parameter id="Kmr47" value="483.8622" constant="true"/>
      <parameter id="kf49" value="44.3501" constant="true"/>
      <parameter id="Kmf49" value="343.2483" constant="true"/>
      <parameter id="kr49" value="552.6746" constant="true"/>
      <parameter id="Kmr49" value="753.1667" constant="true"/>
      <parameter id="kr49b" value="640.8212" constant="true"/>
      <parameter id="Kmr49b" value="381.2208" constant="true"/>
      <parameter id="kcon49" value="9.9783" constant="true"/>
      <parameter id="kf51" value="3.6515" constant="true"/>
      <parameter id="Kmf51" value="599.7076" constant="true"/>
      <parameter id="Vmaxr51" value="16.737" constant="true"/>
      <parameter id="Kmrb51" value="988.4496" constant="true"/>
      <parameter id="kf52" value="0.7745" constant="true"/>
      <parameter id="Kmf52" value="545.4408" constant="true"/>
      <parameter id="Vmaxr52" value="199.2773" constant="true"/>
      <parameter id="Kmr52" value="675.2994" constant="true"/>
      <parameter id="kon89" value="0.1997" constant="true"/>
      <parameter id="koff89" value="99.9637" constant="true"/>
      <parameter id="kcat90" value="20.0037" constant="true"/>
      <parameter id="kon91" value="0.1966" constant="true"/>
      <parameter id="koff91" value="99.9983" constant="true"/>
      <parameter id="kcat92" value="0.2004" constant="true"/>
      <parameter id="kon93" value="0.2003" constant="true"/>
      <parameter id="koff93" value="100.0037" constant="true"/>
      <parameter id="kcat94" value="0.9966" constant="true"/>
      <parameter id="kon95" value="0.1993" constant="true"/>
      <parameter id="koff95" value="100.0023" constant="true"/>
      <parameter id="kcat96" value="19.9851" constant="true"/>
      <parameter id="kf54" value="0.0538" constant="true"/>
      <parameter id="Kmf54" value="457.9645" constant="true"/>
      <parameter id="Vmaxr54" value="588.2671" constant="true"/>
      <parameter id="Kmr54" value="336.183" constant="true"/>
      <parameter id="kf55" value="0.2256" constant="true"/>
      <parameter id="Kmf55" value="460.9446" constant="true"/>
      <parameter id="Vmaxr55" value="646.9003" constant="true"/>
      <parameter id="Kmr55" value="643.9247" constant="true"/>
      <parameter id="kf81" value="1.361" constant="true"/>
      <parameter id="Kmf81" value="485.2626" constant="true"/>
      <parameter id="Vmaxr81" value="242.6034" constant="true"/>
      <parameter id="Kmr81" value="323.4012" constant="true"/>
      <parameter id="kf84" value="4.6894" constant="true"/>
      <parameter id="Kmf84" value="622.3847" constant="true"/>
      <parameter id="Vmaxr84" value="634.1626" constant="true"/>
      <parameter id="Kmr84" value="258.4637" constant="true"/>
      <parameter id="kf82" value="6.9987" constant="true"/>
      <parameter id="Kmf82" value="781.4374" constant="true"/>
      <parameter id="Vmaxr82" value="398.1931" constant="true"/>
      <parameter id="Kmr82" value="595.8395" constant="true"/>
      <parameter id="kf83" value="1.7628" constant="true"/>
      <parameter id="Kmf83" value="609.4766" constant="true"/>
      <parameter id="Vmaxr83" value="534.0531" constant="true"/>
      <parameter id="Kmr83" value="653.5184" constant="true"/>
      <parameter id="kf85" value="6.7591" constant="true"/>
      <parameter id="Kmf85" value="179.6486" constant="true"/>
      <parameter id="Vmaxr85" value="369.2261" constant="true"/>
      <parameter id="Kmr85" value="290.7667" constant="true"/>
      <parameter id="a98" value="0.0849" constant="true"/>
      <parameter id="b98" value="0.1833" constant="true"/>
      <parameter id="kdeg" value="0.0259" constant="true"/>
    </listOfParameters>
    <listOfReactions>
      <reaction id="r71" reversible="true">
        <listOfReactants>
          <speciesReference species="E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E_E1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="E"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> E </ci>
                  <ci> E1 </ci>
                  <ci> kon1 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> EGF_off </ci>
                  <ci> E_E1 </ci>
                </apply>
              </apply>
              <ci> VeVc </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r56" reversible="true">
        <listOfReactants>
          <speciesReference species="E3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="H_E3" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="H"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon2 </ci>
                <ci> E3 </ci>
                <ci> H </ci>
              </apply>
              <apply>
                <times/>
                <ci> HRGoff_3 </ci>
                <ci> H_E3 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r26" reversible="true">
        <listOfReactants>
          <speciesReference species="E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="H_E4" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="H"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon3 </ci>
                <ci> E4 </ci>
                <ci> H </ci>
              </apply>
              <apply>
                <times/>
                <ci> HRGoff_4 </ci>
                <ci> H_E4 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r64" reversible="true">
        <listOfReactants>
          <speciesReference species="E1_PT" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E_E1_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="E"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon86 </ci>
                <ci> E </ci>
                <ci> E1_PT </ci>
              </apply>
              <apply>
                <times/>
                <ci> EGF_off </ci>
                <ci> E_E1_PT </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="true">
        <listOfReactants>
          <speciesReference species="E4_PT" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="H_E4_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="H"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon87 </ci>
                <ci> E4_PT </ci>
                <ci> H </ci>
              </apply>
              <apply>
                <times/>
                <ci> HRGoff_4 </ci>
                <ci> H_E4_PT </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="true">
        <listOfReactants>
          <speciesReference species="H" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfModifiers>
          <modifierSpeciesReference species="E3"/>
          <modifierSpeciesReference species="E4"/>
          <modifierSpeciesReference species="E4_PT"/>
          <modifierSpeciesReference species="H_E3"/>
          <modifierSpeciesReference species="H_E4"/>
          <modifierSpeciesReference species="H_E4_PT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <minus/>
                <apply>
                  <minus/>
                  <apply>
                    <minus/>
                    <apply>
                      <plus/>
                      <apply>
                        <times/>
                        <ci> E3 </ci>
                        <ci> H </ci>
                        <ci> kon2 </ci>
                      </apply>
                      <apply>
                        <times/>
                        <ci> E4 </ci>
                        <ci> H </ci>
                        <ci> kon3 </ci>
                      </apply>
                      <apply>
                        <times/>
                        <ci> E4_PT </ci>
                        <ci> H </ci>
                        <ci> kon87 </ci>
                      </apply>
                    </apply>
                    <apply>
                      <times/>
                      <ci> HRGoff_3 </ci>
                      <ci> H_E3 </ci>
                    </apply>
                  </apply>
                  <apply>
                    <times/>
                    <ci> HRGoff_4 </ci>
                    <ci> H_E4 </ci>
                  </apply>
                </apply>
                <apply>
                  <times/>
                  <ci> HRGoff_4 </ci>
                  <ci> H_E4_PT </ci>
                </apply>
              </apply>
              <ci> VeVc </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r99" reversible="true">
        <listOfReactants>
          <speciesReference species="E_E1" stoichiometry="2" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon4 </ci>
                <apply>
                  <power/>
                  <ci> E_E1 </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <times/>
                <ci> koff4 </ci>
                <ci> E11 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r53" reversible="true">
        <listOfReactants>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
          <speciesReference species="E_E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon5 </ci>
                <ci> E2 </ci>
                <ci> E_E1 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff5 </ci>
                <ci> E12 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r84" reversible="true">
        <listOfReactants>
          <speciesReference species="E_E1" stoichiometry="1" constant="true"/>
          <speciesReference species="H_E3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E13" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon61 </ci>
                <ci> E_E1 </ci>
                <ci> H_E3 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff61 </ci>
                <ci> E13 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r58" reversible="true">
        <listOfReactants>
          <speciesReference species="E_E1" stoichiometry="1" constant="true"/>
          <speciesReference species="H_E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E14" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon62 </ci>
                <ci> E_E1 </ci>
                <ci> H_E4 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff62 </ci>
                <ci> E14 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r93" reversible="true">
        <listOfReactants>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
          <speciesReference species="H_E3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon6 </ci>
                <ci> E2 </ci>
                <ci> H_E3 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff6 </ci>
                <ci> E23 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="true">
        <listOfReactants>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
          <speciesReference species="H_E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon8 </ci>
                <ci> E2 </ci>
                <ci> H_E4 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff8 </ci>
                <ci> E24 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r42" reversible="true">
        <listOfReactants>
          <speciesReference species="H_E3" stoichiometry="1" constant="true"/>
          <speciesReference species="H_E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon7 </ci>
                <ci> H_E3 </ci>
                <ci> H_E4 </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff7 </ci>
                <ci> E34 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="true">
        <listOfReactants>
          <speciesReference species="H_E4" stoichiometry="2" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon9 </ci>
                <apply>
                  <power/>
                  <ci> H_E4 </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <times/>
                <ci> koff9 </ci>
                <ci> E44 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="true">
        <listOfReactants>
          <speciesReference species="E11" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf10 </ci>
                  <ci> E11 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP10 </ci>
                  <ci> E11P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E11P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E11P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r63" reversible="true">
        <listOfReactants>
          <speciesReference species="E12" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf11 </ci>
                  <ci> E12 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP11 </ci>
                  <ci> E12P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E12P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E12P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r32" reversible="true">
        <listOfReactants>
          <speciesReference species="E13" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf63 </ci>
                  <ci> E13 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP63 </ci>
                  <ci> E13P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E13P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E13P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r44" reversible="true">
        <listOfReactants>
          <speciesReference species="E14" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf64 </ci>
                  <ci> E14 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP64 </ci>
                  <ci> E14P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E14P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E14P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r80" reversible="true">
        <listOfReactants>
          <speciesReference species="E23" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf12 </ci>
                  <ci> E23 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP12 </ci>
                  <ci> E23P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E23P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E23P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r70" reversible="true">
        <listOfReactants>
          <speciesReference species="E24" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf14 </ci>
                  <ci> E24 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP14 </ci>
                  <ci> E24P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E24P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E24P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r81" reversible="true">
        <listOfReactants>
          <speciesReference species="E34" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf13 </ci>
                  <ci> E34 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP13 </ci>
                  <ci> E34P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E34P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E34P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r82" reversible="true">
        <listOfReactants>
          <speciesReference species="E44" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf15 </ci>
                  <ci> E44 </ci>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP15 </ci>
                  <ci> E44P </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> E44P </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E44P </ci>
                  <ci> KmPY </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r36" reversible="true">
        <listOfReactants>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon16 </ci>
                <ci> E11P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff16 </ci>
                  <ci> E11G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r40" reversible="true">
        <listOfReactants>
          <speciesReference species="E12P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon19 </ci>
                <ci> E12P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff19 </ci>
                  <ci> E12G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r96" reversible="true">
        <listOfReactants>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
          <speciesReference species="E13G" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon65 </ci>
                <ci> E13P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff65 </ci>
                  <ci> E13G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r45" reversible="true">
        <listOfReactants>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
          <speciesReference species="E14G" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon69 </ci>
                <ci> E14P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff69 </ci>
                  <ci> E14G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r50" reversible="true">
        <listOfReactants>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon22 </ci>
                <ci> E23P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff22 </ci>
                  <ci> E23G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r47" reversible="true">
        <listOfReactants>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon30 </ci>
                <ci> E24P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff30 </ci>
                  <ci> E24G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="true">
        <listOfReactants>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon26 </ci>
                <ci> E34P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff26 </ci>
                  <ci> E34G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r88" reversible="true">
        <listOfReactants>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon34 </ci>
                <ci> E44P </ci>
                <ci> G </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff34 </ci>
                  <ci> E44G </ci>
                  <ci> SigG </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r72" reversible="true">
        <listOfReactants>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 8 </cn>
                <ci> kon17 </ci>
                <ci> E11P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff17 </ci>
                  <ci> E11S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r30" reversible="true">
        <listOfReactants>
          <speciesReference species="E12P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 6 </cn>
                <ci> kon20 </ci>
                <ci> E12P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff20 </ci>
                  <ci> E12S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r35" reversible="true">
        <listOfReactants>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
          <speciesReference species="E13S" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 5 </cn>
                <ci> kon66 </ci>
                <ci> E13P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff66 </ci>
                  <ci> E13S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r86" reversible="true">
        <listOfReactants>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
          <speciesReference species="E14S" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 6 </cn>
                <ci> kon70 </ci>
                <ci> E14P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff70 </ci>
                  <ci> E14S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="true">
        <listOfReactants>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon23 </ci>
                <ci> E23P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff23 </ci>
                  <ci> E23S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="true">
        <listOfReactants>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon31 </ci>
                <ci> E24P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff31 </ci>
                  <ci> E24S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r55" reversible="true">
        <listOfReactants>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon27 </ci>
                <ci> E34P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff27 </ci>
                  <ci> E34S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r75" reversible="true">
        <listOfReactants>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon35 </ci>
                <ci> E44P </ci>
                <ci> S </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff35 </ci>
                  <ci> E44S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r91" reversible="true">
        <listOfReactants>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
          <speciesReference species="E13I" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon67 </ci>
                <ci> E13P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff67 </ci>
                <ci> E13I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="true">
        <listOfReactants>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
          <speciesReference species="E14I" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon71 </ci>
                <ci> E14P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff71 </ci>
                <ci> E14I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r66" reversible="true">
        <listOfReactants>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23I" stoichiometry="1" constant="true"/>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon24 </ci>
                <ci> E23P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff24 </ci>
                <ci> E23I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="true">
        <listOfReactants>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24I" stoichiometry="1" constant="true"/>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon32 </ci>
                <ci> E24P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff32 </ci>
                <ci> E24I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r57" reversible="true">
        <listOfReactants>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34I" stoichiometry="1" constant="true"/>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon28 </ci>
                <ci> E34P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff28 </ci>
                <ci> E34I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="true">
        <listOfReactants>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44I" stoichiometry="1" constant="true"/>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon36 </ci>
                <ci> E44P </ci>
                <ci> I </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff36 </ci>
                <ci> E44I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r65" reversible="true">
        <listOfReactants>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon18 </ci>
                <ci> E11P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff18 </ci>
                  <ci> E11R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r39" reversible="true">
        <listOfReactants>
          <speciesReference species="E12P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon21 </ci>
                <ci> E12P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff21 </ci>
                  <ci> E12R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r1" reversible="true">
        <listOfReactants>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
          <speciesReference species="E13R" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon68 </ci>
                <ci> E13P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff68 </ci>
                  <ci> E13R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="true">
        <listOfReactants>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
          <speciesReference species="E14R" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon72 </ci>
                <ci> E14P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff72 </ci>
                  <ci> E14R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="true">
        <listOfReactants>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon25 </ci>
                <ci> E23P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff25 </ci>
                  <ci> E23R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r87" reversible="true">
        <listOfReactants>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon33 </ci>
                <ci> E24P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff33 </ci>
                  <ci> E24R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r33" reversible="true">
        <listOfReactants>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon29 </ci>
                <ci> E34P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff29 </ci>
                  <ci> E34R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="true">
        <listOfReactants>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon37 </ci>
                <ci> E44P </ci>
                <ci> R </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff37 </ci>
                  <ci> E44R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r37" reversible="true">
        <listOfReactants>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E11T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 4 </cn>
                <ci> kon73 </ci>
                <ci> E11P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff73 </ci>
                <ci> E11T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r43" reversible="true">
        <listOfReactants>
          <speciesReference species="E12P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E12T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon74 </ci>
                <ci> E12P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff74 </ci>
                <ci> E12T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r52" reversible="true">
        <listOfReactants>
          <speciesReference species="E13P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E13T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon79 </ci>
                <ci> E13P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff79 </ci>
                <ci> E13T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r69" reversible="true">
        <listOfReactants>
          <speciesReference species="E14P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E14T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon80 </ci>
                <ci> E14P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff80 </ci>
                <ci> E14T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r60" reversible="true">
        <listOfReactants>
          <speciesReference species="E23P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E23T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon75 </ci>
                <ci> E23P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff75 </ci>
                <ci> E23T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r49" reversible="true">
        <listOfReactants>
          <speciesReference species="E24P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E24T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon77 </ci>
                <ci> E24P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff77 </ci>
                <ci> E24T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r98" reversible="true">
        <listOfReactants>
          <speciesReference species="E34P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E34T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon76 </ci>
                <ci> E34P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff76 </ci>
                <ci> E34T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r101" reversible="true">
        <listOfReactants>
          <speciesReference species="E44P" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E44T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon78 </ci>
                <ci> E44P </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff78 </ci>
                <ci> E44T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r76" reversible="true">
        <listOfReactants>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigSP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="E11P"/>
          <modifierSpeciesReference species="E12P"/>
          <modifierSpeciesReference species="E13P"/>
          <modifierSpeciesReference species="E14P"/>
          <modifierSpeciesReference species="E23P"/>
          <modifierSpeciesReference species="E24P"/>
          <modifierSpeciesReference species="E34P"/>
          <modifierSpeciesReference species="E44P"/>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf38 </ci>
                  <ci> SigS </ci>
                  <apply>
                    <plus/>
                    <ci> E11P </ci>
                    <ci> E12P </ci>
                    <ci> E13P </ci>
                    <ci> E14P </ci>
                    <ci> E23P </ci>
                    <ci> E24P </ci>
                    <ci> E34P </ci>
                    <ci> E44P </ci>
                  </apply>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP38 </ci>
                  <ci> SigSP </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> SigSP </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> KmPY </ci>
                  <ci> SigSP </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r100" reversible="true">
        <listOfReactants>
          <speciesReference species="SigA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigAP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="E11P"/>
          <modifierSpeciesReference species="E12P"/>
          <modifierSpeciesReference species="E13P"/>
          <modifierSpeciesReference species="E14P"/>
          <modifierSpeciesReference species="E23P"/>
          <modifierSpeciesReference species="E24P"/>
          <modifierSpeciesReference species="E34P"/>
          <modifierSpeciesReference species="E44P"/>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf39 </ci>
                  <ci> SigA </ci>
                  <apply>
                    <plus/>
                    <ci> E11P </ci>
                    <ci> E12P </ci>
                    <ci> E13P </ci>
                    <ci> E14P </ci>
                    <ci> E23P </ci>
                    <ci> E24P </ci>
                    <ci> E34P </ci>
                    <ci> E44P </ci>
                  </apply>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP39 </ci>
                  <ci> SigAP </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> SigAP </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> KmPY </ci>
                  <ci> SigAP </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r79" reversible="true">
        <listOfReactants>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigRP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="E11P"/>
          <modifierSpeciesReference species="E12P"/>
          <modifierSpeciesReference species="E13P"/>
          <modifierSpeciesReference species="E14P"/>
          <modifierSpeciesReference species="E23P"/>
          <modifierSpeciesReference species="E24P"/>
          <modifierSpeciesReference species="E34P"/>
          <modifierSpeciesReference species="E44P"/>
          <modifierSpeciesReference species="SigT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <times/>
                  <ci> kf50 </ci>
                  <ci> SigR </ci>
                  <apply>
                    <plus/>
                    <ci> E11P </ci>
                    <ci> E12P </ci>
                    <ci> E13P </ci>
                    <ci> E14P </ci>
                    <ci> E23P </ci>
                    <ci> E24P </ci>
                    <ci> E34P </ci>
                    <ci> E44P </ci>
                  </apply>
                </apply>
                <apply>
                  <times/>
                  <ci> kPTP50 </ci>
                  <ci> SigRP </ci>
                  <ci> SigT </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> VmaxPY </ci>
                  <ci> SigRP </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> KmPY </ci>
                  <ci> SigRP </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r28" reversible="true">
        <listOfReactants>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigSP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
          <speciesReference species="SigSP_G" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="A_SigG_O"/>
          <modifierSpeciesReference species="SigG_A"/>
          <modifierSpeciesReference species="SigG_O"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon42 </ci>
                <ci> G </ci>
                <ci> SigSP </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff42 </ci>
                  <ci> SigG </ci>
                  <ci> SigSP_G </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A_SigG_O </ci>
                  <ci> SigG </ci>
                  <ci> SigG_A </ci>
                  <ci> SigG_O </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="true">
        <listOfReactants>
          <speciesReference species="O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigG_O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigO" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon40 </ci>
                <ci> O </ci>
                <ci> SigG </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff40 </ci>
                <ci> SigG_O </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r83" reversible="true">
        <listOfReactants>
          <speciesReference species="A" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigA" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG_A" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigAP"/>
          <modifierSpeciesReference species="SigAP_I"/>
          <modifierSpeciesReference species="SigAP_R"/>
          <modifierSpeciesReference species="SigAP_S"/>
          <modifierSpeciesReference species="SigAP_T"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon41 </ci>
                <ci> A </ci>
                <ci> SigG </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff41 </ci>
                  <ci> SigA </ci>
                  <ci> SigG_A </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigA </ci>
                  <ci> SigAP </ci>
                  <ci> SigAP_I </ci>
                  <ci> SigAP_R </ci>
                  <ci> SigAP_S </ci>
                  <ci> SigAP_T </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r54" reversible="true">
        <listOfReactants>
          <speciesReference species="A" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG_O" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigA" stoichiometry="1" constant="true"/>
          <speciesReference species="A_SigG_O" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigAP"/>
          <modifierSpeciesReference species="SigAP_I"/>
          <modifierSpeciesReference species="SigAP_R"/>
          <modifierSpeciesReference species="SigAP_S"/>
          <modifierSpeciesReference species="SigAP_T"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon59 </ci>
                <ci> A </ci>
                <ci> SigG_O </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff59 </ci>
                  <ci> A_SigG_O </ci>
                  <ci> SigA </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigA </ci>
                  <ci> SigAP </ci>
                  <ci> SigAP_I </ci>
                  <ci> SigAP_R </ci>
                  <ci> SigAP_S </ci>
                  <ci> SigAP_T </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r85" reversible="true">
        <listOfReactants>
          <speciesReference species="O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG_A" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="A_SigG_O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigO" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon60 </ci>
                <ci> O </ci>
                <ci> SigG_A </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff60 </ci>
                <ci> A_SigG_O </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="true">
        <listOfReactants>
          <speciesReference species="A" stoichiometry="1" constant="true"/>
          <speciesReference species="P3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigA" stoichiometry="1" constant="true"/>
          <speciesReference species="P3_A" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigAP"/>
          <modifierSpeciesReference species="SigAP_I"/>
          <modifierSpeciesReference species="SigAP_R"/>
          <modifierSpeciesReference species="SigAP_S"/>
          <modifierSpeciesReference species="SigAP_T"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon46 </ci>
                <ci> A </ci>
                <ci> P3 </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff46 </ci>
                  <ci> P3_A </ci>
                  <ci> SigA </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigA </ci>
                  <ci> SigAP </ci>
                  <ci> SigAP_I </ci>
                  <ci> SigAP_R </ci>
                  <ci> SigAP_S </ci>
                  <ci> SigAP_T </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r73" reversible="true">
        <listOfReactants>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
          <speciesReference species="P3_A" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigA_G" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon57 </ci>
                <ci> G </ci>
                <ci> P3_A </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff57 </ci>
                <ci> SigA_G </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r29" reversible="true">
        <listOfReactants>
          <speciesReference species="O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigA_G" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigA_G_O" stoichiometry="1" constant="true"/>
          <speciesReference species="SigO" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon58 </ci>
                <ci> O </ci>
                <ci> SigA_G </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff58 </ci>
                <ci> SigA_G_O </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r48" reversible="true">
        <listOfReactants>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP_S" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigSP"/>
          <modifierSpeciesReference species="SigSP_G"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon43 </ci>
                <ci> S </ci>
                <ci> SigAP </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff43 </ci>
                  <ci> SigAP_S </ci>
                  <ci> SigS </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigS </ci>
                  <ci> SigSP </ci>
                  <ci> SigSP_G </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r27" reversible="true">
        <listOfReactants>
          <speciesReference species="I" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigI" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP_I" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 3 </cn>
                <ci> kon44 </ci>
                <ci> I </ci>
                <ci> SigAP </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff44 </ci>
                <ci> SigAP_I </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r95" reversible="true">
        <listOfReactants>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
          <speciesReference species="SigAP_R" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon45 </ci>
                <ci> R </ci>
                <ci> SigAP </ci>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> koff45 </ci>
                  <ci> SigAP_R </ci>
                  <ci> SigR </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> SigR </ci>
                  <ci> SigRP </ci>
                  <ci> eps </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r38" reversible="true">
        <listOfReactants>
          <speciesReference species="SigAP" stoichiometry="1" constant="true"/>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="SigAP_T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <cn type="integer"> 2 </cn>
                <ci> kon88 </ci>
                <ci> SigAP </ci>
                <ci> T </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff88 </ci>
                <ci> SigAP_T </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r92" reversible="true">
        <listOfReactants>
          <speciesReference species="P2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="P3" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigI"/>
          <modifierSpeciesReference species="E11P"/>
          <modifierSpeciesReference species="fint"/>
          <modifierSpeciesReference species="E12P"/>
          <modifierSpeciesReference species="E13P"/>
          <modifierSpeciesReference species="E14P"/>
          <modifierSpeciesReference species="E23P"/>
          <modifierSpeciesReference species="E24P"/>
          <modifierSpeciesReference species="E34P"/>
          <modifierSpeciesReference species="E44P"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf48 </ci>
                  <ci> P2 </ci>
                  <ci> SigI </ci>
                  <apply>
                    <plus/>
                    <apply>
                      <divide/>
                      <apply>
                        <times/>
                        <apply>
                          <minus/>
                          <ci> E11P </ci>
                        </apply>
                        <ci> fint </ci>
                      </apply>
                      <apply>
                        <plus/>
                        <ci> E11P </ci>
                        <ci> E12P </ci>
                        <ci> E13P </ci>
                        <ci> E14P </ci>
                        <ci> E23P </ci>
                        <ci> E24P </ci>
                        <ci> E34P </ci>
                        <ci> E44P </ci>
                        <ci> eps </ci>
                      </apply>
                    </apply>
                    <cn type="integer"> 1 </cn>
                  </apply>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmf48 </ci>
                  <ci> P2 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <cn type="integer"> 3 </cn>
                  <ci> PTEN </ci>
                  <ci> P3 </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmr48 </ci>
                  <ci> P3 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r23" reversible="true">
        <listOfReactants>
          <speciesReference species="Akt" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Aktstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="P3"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf47 </ci>
                  <ci> Akt </ci>
                  <ci> P3 </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Akt </ci>
                  <ci> Kmf47 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr47 </ci>
                  <ci> Aktstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Aktstar </ci>
                  <ci> Kmr47 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r68" reversible="true">
        <listOfReactants>
          <speciesReference species="RsD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RsT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="SigO"/>
          <modifierSpeciesReference species="SigR"/>
          <modifierSpeciesReference species="SigRP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <minus/>
                <apply>
                  <minus/>
                  <apply>
                    <divide/>
                    <apply>
                      <times/>
                      <ci> kf49 </ci>
                      <ci> RsD </ci>
                      <ci> SigO </ci>
                    </apply>
                    <apply>
                      <plus/>
                      <ci> Kmf49 </ci>
                      <ci> RsD </ci>
                    </apply>
                  </apply>
                  <apply>
                    <divide/>
                    <apply>
                      <times/>
                      <ci> kr49 </ci>
                      <ci> RsT </ci>
                      <ci> SigR </ci>
                    </apply>
                    <apply>
                      <plus/>
                      <ci> Kmr49 </ci>
                      <ci> RsT </ci>
                    </apply>
                  </apply>
                </apply>
                <apply>
                  <divide/>
                  <apply>
                    <times/>
                    <ci> kr49b </ci>
                    <ci> RsT </ci>
                    <ci> SigRP </ci>
                  </apply>
                  <apply>
                    <plus/>
                    <ci> Kmr49b </ci>
                    <ci> RsT </ci>
                  </apply>
                </apply>
              </apply>
              <apply>
                <times/>
                <ci> kcon49 </ci>
                <ci> RsT </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r94" reversible="true">
        <listOfReactants>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rafstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RsT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf51 </ci>
                  <ci> Raf </ci>
                  <ci> RsT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmf51 </ci>
                  <ci> Raf </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr51 </ci>
                  <ci> Rafstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmrb51 </ci>
                  <ci> Rafstar </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r97" reversible="true">
        <listOfReactants>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Rafstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf52 </ci>
                  <ci> MEK </ci>
                  <ci> Rafstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmf52 </ci>
                  <ci> MEK </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr52 </ci>
                  <ci> MEKstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmr52 </ci>
                  <ci> MEKstar </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="true">
        <listOfReactants>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK_MEKstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon89 </ci>
                <ci> ERK </ci>
                <ci> MEKstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff89 </ci>
                <ci> ERK_MEKstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r25" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK_MEKstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="pERK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kcat90 </ci>
              <ci> ERK_MEKstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r24" reversible="true">
        <listOfReactants>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="pERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pERK_MEKstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon91 </ci>
                <ci> MEKstar </ci>
                <ci> pERK </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff91 </ci>
                <ci> pERK_MEKstar </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r51" reversible="false">
        <listOfReactants>
          <speciesReference species="pERK_MEKstar" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="ERKstar" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kcat92 </ci>
              <ci> pERK_MEKstar </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r59" reversible="true">
        <listOfReactants>
          <speciesReference species="ERKstar" stoichiometry="1" constant="true"/>
          <speciesReference species="ERKpase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERKstar_ERKpase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon93 </ci>
                <ci> ERKpase </ci>
                <ci> ERKstar </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff93 </ci>
                <ci> ERKstar_ERKpase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r61" reversible="false">
        <listOfReactants>
          <speciesReference species="ERKstar_ERKpase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pERK" stoichiometry="1" constant="true"/>
          <speciesReference species="ERKpase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kcat94 </ci>
              <ci> ERKstar_ERKpase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r90" reversible="true">
        <listOfReactants>
          <speciesReference species="pERK" stoichiometry="1" constant="true"/>
          <speciesReference species="ERKpase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pERK_ERKpase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> kon95 </ci>
                <ci> ERKpase </ci>
                <ci> pERK </ci>
              </apply>
              <apply>
                <times/>
                <ci> koff95 </ci>
                <ci> pERK_ERKpase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r77" reversible="false">
        <listOfReactants>
          <speciesReference species="pERK_ERKpase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
          <speciesReference species="ERKpase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kcat96 </ci>
              <ci> pERK_ERKpase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r74" reversible="true">
        <listOfReactants>
          <speciesReference species="O" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="OP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf54 </ci>
                  <ci> ERKstar </ci>
                  <ci> O </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmf54 </ci>
                  <ci> O </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr54 </ci>
                  <ci> OP </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> Kmr54 </ci>
                  <ci> OP </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="true">
        <listOfReactants>
          <speciesReference species="A" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="AP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf55 </ci>
                  <ci> A </ci>
                  <ci> ERKstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> A </ci>
                  <ci> Kmf55 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr55 </ci>
                  <ci> AP </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> AP </ci>
                  <ci> Kmr55 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r89" reversible="true">
        <listOfReactants>
          <speciesReference species="E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E1_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf81 </ci>
                  <ci> E1 </ci>
                  <ci> ERKstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E1 </ci>
                  <ci> Kmf81 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr81 </ci>
                  <ci> E1_PT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E1_PT </ci>
                  <ci> Kmr81 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="true">
        <listOfReactants>
          <speciesReference species="E_E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E_E1_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf84 </ci>
                  <ci> ERKstar </ci>
                  <ci> E_E1 </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E_E1 </ci>
                  <ci> Kmf84 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr84 </ci>
                  <ci> E_E1_PT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E_E1_PT </ci>
                  <ci> Kmr84 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r41" reversible="true">
        <listOfReactants>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E2_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf82 </ci>
                  <ci> E2 </ci>
                  <ci> ERKstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E2 </ci>
                  <ci> Kmf82 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr82 </ci>
                  <ci> E2_PT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E2_PT </ci>
                  <ci> Kmr82 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r46" reversible="true">
        <listOfReactants>
          <speciesReference species="E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="E4_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf83 </ci>
                  <ci> E4 </ci>
                  <ci> ERKstar </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E4 </ci>
                  <ci> Kmf83 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr83 </ci>
                  <ci> E4_PT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> E4_PT </ci>
                  <ci> Kmr83 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="true">
        <listOfReactants>
          <speciesReference species="H_E4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="H_E4_PT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ERKstar"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> kf85 </ci>
                  <ci> ERKstar </ci>
                  <ci> H_E4 </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> H_E4 </ci>
                  <ci> Kmf85 </ci>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> Vmaxr85 </ci>
                  <ci> H_E4_PT </ci>
                </apply>
                <apply>
                  <plus/>
                  <ci> H_E4_PT </ci>
                  <ci> Kmr85 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r31" reversible="true">
        <listOfProducts>
          <speciesReference species="fint" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> a98 </ci>
              <apply>
                <minus/>
                <ci> b98 </ci>
                <ci> fint </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r34" reversible="false">
        <listOfReactants>
          <speciesReference species="E11P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kdeg </ci>
              <ci> E11P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r78" reversible="false">
        <listOfReactants>
          <speciesReference species="E11G" stoichiometry="1" constant="true"/>
          <speciesReference species="SigG" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="G" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kdeg </ci>
              <ci> E11G </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r67" reversible="false">
        <listOfReactants>
          <speciesReference species="E11S" stoichiometry="1" constant="true"/>
          <speciesReference species="SigS" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="S" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kdeg </ci>
              <ci> E11S </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="E11R" stoichiometry="1" constant="true"/>
          <speciesReference species="SigR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="R" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kdeg </ci>
              <ci> E11R </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r62" reversible="false">
        <listOfReactants>
          <speciesReference species="E11T" stoichiometry="1" constant="true"/>
          <speciesReference species="SigT" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="T" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> kdeg </ci>
              <ci> E11T </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
